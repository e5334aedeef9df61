import gc

from hypothesis import HealthCheck, settings

# A process that has loaded every library takes long to search for cycles, so it does that less often.
gc.set_threshold(50_000)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
