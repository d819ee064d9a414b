"""The real server, on a disk that fills up and with a rule that has a bug.

The disk holds files of up to 400 kB until the process is sent SIGUSR1.
"""

import resource
import signal

from holotable.cli import main
from holotable.engine.parts.chat import Say

_, ROOMY = resource.getrlimit(resource.RLIMIT_FSIZE)
say = Say.play


def say_or_crash(self, play, seat):
    say(self, play, seat)
    if self.text == "crash":
        play.change(play.setup, name="Half done")
        raise ZeroDivisionError("the rule's own secret")


def make_room(*_):
    resource.setrlimit(resource.RLIMIT_FSIZE, (ROOMY, ROOMY))


if __name__ == "__main__":
    Say.play = say_or_crash
    resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, ROOMY))
    signal.signal(signal.SIGUSR1, make_room)
    main()
