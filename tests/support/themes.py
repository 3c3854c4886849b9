"""Themes as a moderator would type them, with words that no puzzle can use."""

CHRISTMAS = """
Santa reindeer sleigh snow star tree gift holly ivy elf carol bell candle angel wreath tinsel
stocking chimney turkey pudding mistletoe present ribbon frost jolly merry noel yule sled toy card
feast manger robin cracker snowman bauble candy cake wish
"""
HALLOWEEN = """
ghost witch pumpkin bat spider web skull bone grave tomb candy trick treat mask costume vampire
zombie mummy broom cauldron spell moon howl wolf scare fright haunt spooky goblin ghoul crypt
coffin fang blood cat owl dark night scream monster
"""
FOOTBALL = """
goal ball kick pass shot save net post corner penalty foul card referee offside striker keeper
pitch match team score win draw cup league derby fan boot tackle header cross wing coach bench
whistle stadium dribble volley half VAR FIFA
"""
THEMES = {"Christmas": CHRISTMAS, "Halloween": HALLOWEEN, "Football": FOOTBALL}
