"""The real server, on a disk that fills up and with bugs in a rule, an offer and a sheet.

The disk holds files of up to 400 kB until the process is sent SIGUSR1.
"""

import resource
import signal

from holotable.cli import main
from holotable.engine.game import Game
from holotable.engine.parts.chat import Roll, Say

_, ROOMY = resource.getrlimit(resource.RLIMIT_FSIZE)
say = Say.play


def say_or_crash(self, play, seat):
    say(self, play, seat)
    if self.text == "crash":
        play.change(play.setup, name="Half done")
        raise ZeroDivisionError("the rule's own secret")


def failing_for_glitch(draw):
    def drawn(self, scene, piece):
        if piece.title == "Glitch":
            raise ZeroDivisionError("the drawing's own secret")
        return draw(self, scene, piece)

    return drawn


def make_room(*_):
    resource.setrlimit(resource.RLIMIT_FSIZE, (ROOMY, ROOMY))


if __name__ == "__main__":
    Say.play = say_or_crash
    Game.sheet, Roll.offer = map(failing_for_glitch, (Game.sheet, Roll.offer))
    resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, ROOMY))
    signal.signal(signal.SIGUSR1, make_room)
    main()
