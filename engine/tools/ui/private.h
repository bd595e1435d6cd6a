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

inline ImU32 squall_ui_pack(squall_color srgb, float opacity = 1)
{
    return ImGui::GetColorU32({srgb.r, srgb.g, srgb.b, opacity});
}

/* Names the control that has just been made, and passes on whether it was used. */
bool squall_ui_named(const std::string &name, bool used);

/* The innermost, which names the controls of a form. */
const std::string &squall_ui_scope();
/* Gives the control that has just been made a tooltip. NULL is allowed. */
void squall_ui_explain(const char *help);

/* To the decimal place of `step`, so that a drag writes a tidy number. */
inline double squall_ui_round(double number, double step)
{
    const double per_unit = std::pow(10, -std::floor(std::log10(step)));
    return std::round(number * per_unit) / per_unit;
}

// Calls `control` with the value, or with the copy if this is the control that is being changed.
// Returns true, with the value set, when a drag has changed it, and when the control is let go. A press
// elsewhere lets it go, so that is a frame before the release on which a button acts.
template <typename Value, typename Control> bool squall_ui_finished(Value &value, Control control)
{
    static ImGuiID owner;
    static int last_frame;
    static Value copy;
    if (ImGui::GetFrameCount() > last_frame + 1)
        owner = 0; // A reload took the control away.
    const ImGuiID id = ImGui::GetID("copy");
    Value shown = owner == id ? copy : value;
    const bool used = control(shown);
    if (used) {
        owner = id;
        copy = shown;
    }
    if (owner != id)
        return false;
    last_frame = ImGui::GetFrameCount();
    if (!ImGui::IsItemActive())
        owner = 0;
    else if (!used || !squall_ui_is_dragging())
        return false;
    value = copy;
    return true;
}

/* Room for a card along the bottom, beside the panel: its left, top, right and bottom. Later cards go above.
 */
ImVec4 squall_ui_take_foot(float height);
/* The y above which no such card lies. */
float squall_ui_foot_top();

/* Hands ImGui as much of what was typed as one frame can take. Returns false when there was nothing left. */
bool squall_ui_feed_keys(const squall_input &input);

/* Gives the keyboard to the next control. ImGui 1.90 does that only in the window that has the focus. */
inline void squall_ui_focus_next()
{
    ImGui::SetWindowFocus();
    ImGui::SetKeyboardFocusHere();
}
