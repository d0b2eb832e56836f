def bot(state):
    return (99, 99)
