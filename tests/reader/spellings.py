"""The pairs in spellings.txt, each as two whole programs."""

import re
from pathlib import Path

from tests.reader.reading import function_of

_TYPES = {
    "T": "tensor<4xf32>",
    "M": "tensor<4x4xf32>",
    "D": "tensor<?xf32>",
    "S": "tensor<f32>",
    "E": "tensor<1xindex>",
    "V": "vector<4xf32>",
}
_TEXT = re.sub("//.*\n", "", Path(__file__).with_suffix(".txt").read_text())
_TYPED = re.sub(r"\b[TMDSEV]\b", lambda match: _TYPES[match[0]], _TEXT)

SPELLINGS = [tuple(map(function_of, pair.split("\n== "))) for pair in _TYPED.split("\n\n")]
NAMES = [re.search(r"\w+\.[\w.]+", custom.split("\n")[1])[0] for custom, _ in SPELLINGS]
