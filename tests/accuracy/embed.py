"""A language model's vectors for some texts, kept under target/ since they take minutes."""

import hashlib
import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

MODEL = "Xenova/all-MiniLM-L6-v2"
# As in the model's own settings for sentence-transformers.
MOST_TOKENS = 256
CACHE = Path(__file__).parents[2] / "target" / "embeddings"


def embed(texts: list[str]) -> NDArray[np.float32]:
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    model = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
    tokenizer.padding, tokenizer.truncation = None, Truncation(MOST_TOKENS)
    encoder = tokenizer.compile()

    def vector(text: str) -> NDArray[np.float32]:
        ids = np.array([encoder.encode(text).ids], dtype=np.int64)
        inputs = {"attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean = model.run(None, {"input_ids": ids, **inputs})[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)

    return np.array([vector(text) for text in texts])


def vectors_file(texts: list[str]) -> Path:
    name = hashlib.sha256(json.dumps([MODEL, texts]).encode()).hexdigest()[:16]
    path = CACHE / f"{name}.npy"
    if not path.exists():
        vectors = embed(texts)
        CACHE.mkdir(parents=True, exist_ok=True)
        np.save(path, vectors)
    return path
