import random


def bot(state):
    return random.choice(state.legal_moves())
