from tests.bots.school import main
from tests.systems.deck_combat.learning import self_play

if __name__ == "__main__":
    main(self_play)
