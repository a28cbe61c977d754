from tests.bots.school import main
from tests.systems.dzikie_pola.arming import self_play

if __name__ == "__main__":
    main(self_play)
