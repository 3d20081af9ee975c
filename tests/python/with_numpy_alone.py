"""Tries a freshly installed wheel, before pandas and scikit-learn are there."""

import importlib.util
import json
import pickle
import subprocess
import sysconfig
import tempfile
from pathlib import Path

import made_up
import textkin

assert not any(map(importlib.util.find_spec, ["pandas", "sklearn", "scipy"]))
texts = made_up.texts(12)
report = textkin.analyze([*texts, None])
assert report.labels.tolist() == [0, 1, 2] * 4 + [-1]
assert [cluster["size"] for cluster in report.clusters] == [4, 4, 4]

model = textkin.TextClusters().set_params(n_clusters=3)
assert model.get_params()["n_clusters"] == 3
model = pickle.loads(pickle.dumps(model.fit(texts)))
assert model.predict([made_up.text(2, 99)]).tolist() == [2]

with tempfile.TemporaryDirectory() as folder:
    for number, text in enumerate(texts):
        Path(folder, f"{number}.txt").write_text(text)
    command = Path(sysconfig.get_path("scripts"), "textkin")
    printed = subprocess.check_output([command, "analyze", folder, "--json"])
    assert json.loads(printed) == textkin.analyze(folder).to_dict()
print("The wheel works with NumPy alone.")
