import pytest

from lrviz.ui.qt import way_to_fcitx


@pytest.mark.parametrize(
    ("environment", "modules"),
    [
        ({"QT_IM_MODULE": "fcitx"}, "fcitx;ibus"),
        ({"QT_IM_MODULES": "wayland;fcitx", "QT_IM_MODULE": "fcitx"}, "wayland;fcitx;ibus"),
        ({"XMODIFIERS": "@im=fcitx"}, "wayland;ibus"),
    ],
)
def test_fcitx_is_reached_through_ibus_after_what_the_user_chose(environment, modules):
    assert way_to_fcitx(environment) == {"QT_IM_MODULES": modules, "IBUS_USE_PORTAL": "1"}


@pytest.mark.parametrize("environment", [{}, {"QT_IM_MODULE": "ibus", "XMODIFIERS": "@im=ibus"}])
def test_other_input_methods_are_left_alone(environment):
    assert way_to_fcitx(environment) == {}
