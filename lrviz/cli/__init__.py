"""The commands. The window and pandas are imported only when a command needs them."""

import os
import sys
from collections.abc import Sequence

# Our matrices are so small that BLAS's threads only wait for each other. numpy reads this as it is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from lrviz import i18n
from lrviz.cli import commands
from lrviz.cli.arguments import parse, take_language
from lrviz.cli.streams import prepare_streams, tell
from lrviz.core.basics import InputError


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        with i18n.speaking(i18n.system_language()):
            language, rest = take_language(sys.argv[1:] if argv is None else argv)
        with i18n.speaking(language or i18n.system_language()):
            arguments = parse(rest)
            arguments.language = language
            return commands.COMMANDS[arguments.command](arguments)
    except InputError as error:
        tell(f"lrviz: {error}")
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        return 141  # as a shell reports any other program that a closed pipe stops
