"""What the manual promises. Only word lists and the ends of each daily come from the bot."""
