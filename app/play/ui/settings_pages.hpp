// The menu's pages for changing the settings and the bindings.
#pragma once

#include "play/input/devices.hpp"
#include "play/settings.hpp"
#include "play/ui/menu.hpp"

namespace spinneret::app {

/// Its items keep references to all three.
Page settings_page(Settings& settings, Menu& menu, const Devices& devices);

}  // namespace spinneret::app
