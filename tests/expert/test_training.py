import json
import subprocess
import sys
from pathlib import Path

import numpy as np

from mexican_train.bots.expert.search import fitted_network

COMMAND = [sys.executable, Path(__file__).parents[2] / "training/fit_network.py", "--rows", "0.03"]


def test_a_seed_gives_the_same_weights_and_they_fit_the_expert(tmp_path):
    def fitted(seed):
        subprocess.run(
            [*COMMAND, f"--seed={seed}", "--report=0", f"--out={tmp_path / 'new.json'}"], check=True
        )
        return (tmp_path / "new.json").read_bytes()

    first = fitted(1)
    assert first == fitted(1) != fitted(2)
    for name, weights in json.loads(first).items():
        assert np.shape(weights) == fitted_network()[name][0].shape
        assert np.isfinite(weights).all()
