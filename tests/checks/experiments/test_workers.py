import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

# One worker is busy, and the other has no job.
PARENT = """
import time
from joblib import delayed
from checks.experiments.workers import parallel

def work():
    print("working", flush=True)
    time.sleep(3600)

list(parallel(2)([delayed(work)()]))
"""


@pytest.mark.parametrize("end", [signal.SIGTERM, signal.SIGKILL], ids=lambda end: end.name)
def test_workers_end_with_their_parent(end):
    command = [sys.executable, "-c", PARENT]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as parent:
        try:
            assert parent.stdout.readline() == b"working\n"
            parent.send_signal(end)
            # The pipe closes only when every process that inherited it has ended.
            parent.communicate(timeout=120)
            assert parent.returncode == -end
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)
            raise
