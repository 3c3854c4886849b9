"""`python main.py` is `doublets run`, for hosts that install only requirements.txt.

With arguments it is any other command. Its syntax is such that any Python reaches the first check.
"""

import os
import site
import sys
import sysconfig
import traceback

# Worker processes import this file again.
if __name__ == "__main__":
    status = 2
    try:
        if sys.version_info < (3, 11):  # noqa: UP036
            sys.stderr.write(
                "Doublets needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ". "
                "Choose a newer one on your hosting panel, or install one from python.org.\n"
            )
        else:
            from pathlib import Path

            here = Path(__file__).resolve().parent
            # Panels install with --prefix .local, where Python looks only if this is its home.
            prefix = dict.fromkeys(("base", "platbase"), str(here / ".local"))
            for kind in ("purelib", "platlib"):
                site.addsitedir(sysconfig.get_path(kind, vars=prefix))

            sys.argv[1:] = sys.argv[1:] or ["run"]
            # Started from elsewhere, as by a scheduler, it would begin again with no data.
            is_set_up = (here / ".env").exists() or (here / "doublets-data").exists()
            if is_set_up and here != Path.cwd().resolve() and not Path(".env").exists():
                if sys.argv[1:] != ["run"]:  # Its paths would change their meaning.
                    sys.stderr.write("Run this in " + str(here) + ", where the bot is set up.\n")
                    sys.exit(2)
                os.chdir(here)

            from bot.cli import main
            from bot.config import keep_data_here

            if here == Path.cwd().resolve():
                keep_data_here()
            status = main()
    except ModuleNotFoundError as error:
        sys.stderr.write(
            str(error) + ". Unpack all of Doublets, and in its folder run: "
            + sys.executable + " -m pip install -r requirements.txt\n"
        )  # fmt: skip
    except SystemExit as stop:
        status = int(stop.code or 0)
    except Exception:
        traceback.print_exc()
        status = 1
    # A double-clicked window closes with the process. cmd and its scripts set PROMPT.
    own_window = os.name == "nt" and "PROMPT" not in os.environ
    if status in (1, 2) and own_window and sys.stdout and sys.stdout.isatty():
        sys.stderr.write("Press Enter to close.\n")
        sys.stdin.readline()
    sys.exit(status)
