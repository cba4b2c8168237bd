"""Prints how many samples a second PyTorch trains the 32-256-128 network on, on one thread.

The batch is the argument. The data is ready in memory and the loss is a plain masked
softmax, both of which favour PyTorch: our side encodes its samples as it goes.
"""

import sys
import time

import torch

torch.set_num_threads(1)
torch.set_flush_denormal(True)
torch.manual_seed(1)
batch, batches = int(sys.argv[1]), 16

inputs = torch.randint(-2, 3, (batches, batch, 32)) / 2
played = torch.randint(0, 128, (batches, batch))
masks = torch.where(torch.rand(batches, batch, 128) < 0.05, 0.0, -1e4).scatter(2, played.unsqueeze(2), 0.0)
net = torch.nn.Sequential(torch.nn.Linear(32, 256), torch.nn.ReLU(), torch.nn.Linear(256, 128))
adam = torch.optim.Adam(net.parameters(), lr=3e-3, fused=True)


def rate(seconds: float) -> float:
    began, steps = time.perf_counter(), 0
    while time.perf_counter() - began < seconds:
        i = steps % batches
        adam.zero_grad()
        torch.nn.functional.cross_entropy(net(inputs[i]) + masks[i], played[i]).backward()
        adam.step()
        steps += 1
    return steps * batch / (time.perf_counter() - began)


rate(0.5)
print(rate(2))
