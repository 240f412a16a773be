import pytest
import sounddevice

from sds.audio.devices import find_device
from sds.errors import SdsError

INTERFACES = [{"name": "MME"}, {"name": "Windows DirectSound"}, {"name": "Windows WASAPI"}]
NAMES = ["Microphone (Realtek Audio)", "Microphone (USB Headset)"]


def test_a_name_finds_its_device_though_windows_lists_it_for_each_interface(monkeypatch):
    usual = {"max_input_channels": 2, "max_output_channels": 0, "default_samplerate": 48000}
    listed = [usual | {"index": n, "name": NAMES[n % 2], "hostapi": n // 2} for n in range(6)]

    def query_devices(query=None, kind=None):
        return listed[sounddevice._get_device_id(query, kind, raise_on_error=True)] if kind else listed

    monkeypatch.setattr(sounddevice, "query_devices", query_devices)
    monkeypatch.setattr(sounddevice, "query_hostapis", lambda n=slice(None): INTERFACES[n])
    assert find_device("input", "headset").number == 1
    assert find_device("input", "headset wasapi").number == 5
    with pytest.raises(SdsError, match="No single microphone"):
        find_device("input", "microphone")
