"""Doublets: a Discord host for daily word ladders and letter shifts."""
