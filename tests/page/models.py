"""Models whose weights are in their text."""

import numpy as np

# Enough that a paste is folded.
COUNT = 1 << 14

PASTE = """(editor, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def scaling(weight, count=COUNT):
    """Gives its argument times the first of its weights, which are all `weight`."""
    weights = np.full(count, weight, np.float32).tobytes().hex()
    return f"""func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {{
  %all = arith.constant dense_resource<w> : tensor<{count}xf32>
  %w = tensor.extract_slice %all[0] [2] [1] : tensor<{count}xf32> to tensor<2xf32>
  %y = arith.mulf %x, %w : tensor<2xf32>
  return %y : tensor<2xf32>
}}
{{-#
  dialect_resources: {{ builtin: {{ w: "0x04000000{weights}" }} }}
#-}}
"""
