import pytest

from croupier.config.settings import Config, read_config
from croupier.config.variables import CannotStart


def test_a_flag_beats_its_variable_which_beats_redis_url():
    variables = {"REDIS_URL": "redis://plain", "CROUPIER_PORT": "1"}
    assert read_config({}, variables) == Config(port=1, redis_url="redis://plain")
    variables["CROUPIER_REDIS_URL"] = "redis://ours"
    assert read_config({"port": "2"}, variables) == Config(port=2, redis_url="redis://ours")


def test_values_are_read_as_people_write_them():
    variables = {"CROUPIER_RATE_LIMITS": " OFF", "CROUPIER_CORS_ORIGINS": "https://A.example/, http://b:3000"}
    assert read_config({}, variables | {"CROUPIER_PORT": ""}) == Config(
        rate_limits=False, cors_origins=("https://a.example", "http://b:3000")
    )


@pytest.mark.parametrize(
    ("variables", "port"),
    [
        ({"CROUPIER_PORT": "tcp://10.96.0.7:80"}, 8000),
        ({"CROUPIER_PORT": "udp://[fd00::7]:80"}, 8000),
        ({"CROUPIER_HOST": "0.0.0.0", "PORT": "10000"}, 10000),
        ({"CROUPIER_HOST": "::", "PORT": "10000", "CROUPIER_PORT": "tcp://10.96.0.7:80"}, 10000),
        ({"CROUPIER_HOST": "::", "PORT": "10000", "CROUPIER_PORT": "9000"}, 9000),
        ({"CROUPIER_HOST": "0.0.0.0", "PORT": "/dev/ttyUSB0"}, 8000),
        ({"PORT": "3000"}, 8000),
    ],
)
def test_a_platforms_port_is_used_and_what_is_meant_for_others_is_not(variables, port):
    assert read_config({}, variables).port == port


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("CROUPIER_PORT", "70000"),
        ("CROUPIER_MAX_STREAMS", "lots"),
        ("CROUPIER_TABLE_TTL_SECONDS", "-1"),
        ("CROUPIER_RATE_LIMITS", "maybe"),
        ("CROUPIER_TRUSTED_PROXIES", "nginx"),
        ("CROUPIER_CORS_ORIGINS", "https://*.example.com"),
        ("CROUPIER_CORS_ORIGINS", "https://example.com/app"),
        ("CROUPIER_CORS_ORIGINS", "http://[x"),
        ("CROUPIER_DATA_DIR", "~no-such-user/data"),
        ("CROUPIER_API_KEYS", ","),
        ("CROUPIER_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_value_is_refused_by_name(variable, value):
    with pytest.raises(CannotStart, match=f"^{variable} must be "):
        read_config({}, {variable: value})
