def bot(state):
    return min(state.legal_moves(), key=str)
