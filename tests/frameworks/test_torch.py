import pytest
import torch
from torch import nn


@pytest.fixture(autouse=True)
def fresh():
    torch.manual_seed(0)
    torch.compiler.reset()


def small_network():
    layers = nn.Conv2d(3, 4, 3), nn.BatchNorm2d(4), nn.ReLU(), nn.Flatten(), nn.Linear(144, 5)
    return nn.Sequential(*layers).eval()


def test_weights_are_uploaded_once_and_again_only_when_changed(uploads):
    model = small_network()
    compiled = torch.compile(model, backend="mlir_webgpu")
    with torch.no_grad():
        for step in range(3):
            x = torch.randn(2, 3, 8, 8)
            if step == 2:
                model[-1].bias += 1
            uploads.clear()
            torch.testing.assert_close(compiled(x), model(x), atol=1e-5, rtol=1e-4)
            assert step == 0 or sorted(uploads) == [model[-1].bias.nbytes] * (step - 1) + [x.nbytes]


def test_other_sizes_types_and_strides():
    def function(x, ids):
        return (x * 2).t(), x.to(torch.bfloat16).sum(1), ids[: len(x)] + len(x), x > 0

    compiled = torch.compile(function, backend="mlir_webgpu")
    for rows in (2, 3, 5):
        given = torch.arange(rows * 4.0).view(4, rows).t() - 3, torch.arange(9)
        torch.testing.assert_close(compiled(*given), function(*given))


def test_gradients():
    model, x = nn.Sequential(nn.Linear(6, 8), nn.Tanh(), nn.Linear(8, 1)), torch.randn(4, 6)
    found, wanted = (
        torch.autograd.grad(each(x).square().sum(), list(model.parameters()))
        for each in (torch.compile(model, backend="mlir_webgpu"), model)
    )
    torch.testing.assert_close(found, wanted, atol=1e-5, rtol=1e-4)
