"""What the child processes that drive a device are asked to do, in a workspace that the parent holds."""

from pathlib import Path

from harness.engine.devices.adb import Adb
from harness.engine.devices.workspace import Workspace
from harness.formats.jobs import Generated, GenerateOnDevice, OnDevice, RunFilesOnDevice
from harness.formats.pte import program
from harness.worker.runners import llama
from harness.worker.runners.executor import Executor
from harness.worker.runners.probe import run_files
from harness.worker.runners.replay import replay
from harness.worker.runners.text import complete


def workspace(device: OnDevice) -> Workspace:
    return Workspace(Adb(*device.adb), device.folder)


def outputs(request: RunFilesOnDevice) -> None:
    device = request.device
    models = {Path(file): name for file, name in device.models.items()}
    run_files(Executor(workspace(device), models, device.scratch), request.job, replay)


def generate(request: GenerateOnDevice) -> Generated:
    job, device = request.job, request.device
    place = workspace(device), program.read(job.file), device.models[str(job.file)], device.scratch
    return complete(job, lambda prompt: llama.generate(*place, prompt, job.steps))
