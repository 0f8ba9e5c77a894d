import json

import pytest

from scripts.record_examples import EXAMPLES, record

pytestmark = pytest.mark.sdks


def test_recording_the_examples_twice_gives_the_same_and_leaves_none_out():
    recorded = record()
    assert record() == recorded
    committed = json.loads(EXAMPLES.read_text("utf-8"))
    for part, examples in json.loads(recorded).items():
        assert list(examples) == list(committed[part]), "Run ./run spec --examples."
