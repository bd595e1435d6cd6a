/* Shared by the C++ files of the interface. */
#pragma once

#include "tools/ui/ui.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <string>

/* ImGui cuts a label at "##", which a user's name may hold. A space of no width keeps the two apart. */
inline std::string squall_ui_literal(std::string label)
{
    for (size_t at = 0; (at = label.find("##", at)) != std::string::npos;)
        label.insert(at + 1, "\u200b");
    return label;
}

inline ImU32 squall_ui_pack(squall_color srgb)
{
    return ImGui::GetColorU32({srgb.r, srgb.g, srgb.b, 1});
}

/* Names the control that has just been made, and passes on whether it was used. */
bool squall_ui_named(const std::string &name, bool used);

/* Hands ImGui as much of what was typed as one frame can take. Returns false when there was nothing left. */
bool squall_ui_feed_keys(const squall_input &input);
