from hypothesis import settings

# Seeded and untimed, so that a busy machine cannot make a property test fail.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
