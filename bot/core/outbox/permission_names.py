"""What Discord's app calls the permissions that the bot needs, or that make a role powerful."""

from bot.i18n import Template

PERMISSION_NAMES = {
    "create_instant_invite": Template("permission.create_instant_invite", "Create Invite")(),
    "kick_members": Template("permission.kick_members", "Kick Members")(),
    "ban_members": Template("permission.ban_members", "Ban Members")(),
    "administrator": Template("permission.administrator", "Administrator")(),
    "manage_channels": Template("permission.manage_channels", "Manage Channels")(),
    "manage_guild": Template("permission.manage_guild", "Manage Server")(),
    "view_audit_log": Template("permission.view_audit_log", "View Audit Log")(),
    "priority_speaker": Template("permission.priority_speaker", "Priority Speaker")(),
    "read_messages": Template("permission.read_messages", "View Channel")(),
    "send_messages": Template("permission.send_messages", "Send Messages")(),
    "send_tts_messages": Template("permission.send_tts_messages", "Send Text-to-Speech Messages")(),
    "manage_messages": Template("permission.manage_messages", "Manage Messages")(),
    "embed_links": Template("permission.embed_links", "Embed Links")(),
    "attach_files": Template("permission.attach_files", "Attach Files")(),
    "read_message_history": Template("permission.read_message_history", "Read Message History")(),
    "mention_everyone": Template(
        "permission.mention_everyone", "Mention @everyone, @here, and All Roles"
    )(),
    "view_guild_insights": Template("permission.view_guild_insights", "View Server Insights")(),
    "connect": Template("permission.connect", "Connect")(),
    "mute_members": Template("permission.mute_members", "Mute Members")(),
    "deafen_members": Template("permission.deafen_members", "Deafen Members")(),
    "move_members": Template("permission.move_members", "Move Members")(),
    "manage_nicknames": Template("permission.manage_nicknames", "Manage Nicknames")(),
    "manage_roles": Template("permission.manage_roles", "Manage Roles")(),
    "manage_webhooks": Template("permission.manage_webhooks", "Manage Webhooks")(),
    "manage_expressions": Template("permission.manage_expressions", "Manage Expressions")(),
    "manage_events": Template("permission.manage_events", "Manage Events")(),
    "manage_threads": Template("permission.manage_threads", "Manage Threads")(),
    "create_public_threads": Template(
        "permission.create_public_threads", "Create Public Threads"
    )(),
    "create_private_threads": Template(
        "permission.create_private_threads", "Create Private Threads"
    )(),
    "send_messages_in_threads": Template(
        "permission.send_messages_in_threads", "Send Messages in Threads"
    )(),
    "moderate_members": Template("permission.moderate_members", "Timeout Members")(),
    "view_creator_monetization_analytics": Template(
        "permission.view_creator_monetization_analytics", "View Server Subscription Insights"
    )(),
    "create_expressions": Template("permission.create_expressions", "Create Expressions")(),
    "create_events": Template("permission.create_events", "Create Events")(),
    "set_voice_channel_status": Template(
        "permission.set_voice_channel_status", "Set Voice Channel Status"
    )(),
    "use_external_apps": Template("permission.use_external_apps", "Use External Apps")(),
    "pin_messages": Template("permission.pin_messages", "Pin Messages")(),
    "bypass_slowmode": Template("permission.bypass_slowmode", "Bypass Slowmode")(),
}
