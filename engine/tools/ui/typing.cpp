// Dear ImGui gets only the keys that edit text, and gets them from here, not from its GLFW back end. Before
// 1.87 that loses a press shorter than a frame, and from then on it queues every step of a walk ahead of the
// mouse. Here a slow frame loses nothing, and what was typed arrives before the save that followed it.
#include "tools/ui/private.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <deque>

namespace
{

const struct editing_key {
    int key;
    ImGuiKey name;
} editing_keys[] = {
    {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
    {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
    {GLFW_KEY_HOME, ImGuiKey_Home},
    {GLFW_KEY_END, ImGuiKey_End},
    {GLFW_KEY_INSERT, ImGuiKey_Insert},
    {GLFW_KEY_DELETE, ImGuiKey_Delete},
    {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
    {GLFW_KEY_ENTER, ImGuiKey_Enter},
    {GLFW_KEY_KP_ENTER, ImGuiKey_Enter},
    {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
    {GLFW_KEY_A, ImGuiKey_A},
    {GLFW_KEY_C, ImGuiKey_C},
    {GLFW_KEY_V, ImGuiKey_V},
    {GLFW_KEY_X, ImGuiKey_X},
    {GLFW_KEY_Y, ImGuiKey_Y},
    {GLFW_KEY_Z, ImGuiKey_Z},
};

std::deque<squall_key_press> waiting;
const editing_key *pressed; // In the last frame.

const editing_key *find(int key)
{
    for (const editing_key &each : editing_keys)
        if (each.key == key)
            return &each;
    return nullptr;
}

void set_key(const editing_key &key, bool down)
{
#if IMGUI_VERSION_NUM < 18700
    ImGui::GetIO().KeysDown[ImGui::GetKeyIndex(key.name)] = down;
#else
    ImGui::GetIO().AddKeyEvent(key.name, down);
#endif
}

void set_modifiers(int modifiers)
{
    ImGuiIO &io = ImGui::GetIO();
    const bool control = modifiers & GLFW_MOD_CONTROL;
    const bool shift = modifiers & GLFW_MOD_SHIFT;
#if IMGUI_VERSION_NUM < 18700
    io.KeyCtrl = control;
    io.KeyShift = shift;
#elif IMGUI_VERSION_NUM < 18900
    io.AddKeyEvent(ImGuiKey_ModCtrl, control);
    io.AddKeyEvent(ImGuiKey_ModShift, shift);
#else
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
#endif
}

} // namespace

bool squall_ui_feed_keys(const squall_input &input)
{
    for (size_t i = 0; i < input.press_count; i++) {
        const squall_key_press &press = input.presses[i];
        // Repeats that piled up would go on deleting after the key was let go.
        if (press.typed ||
            (ImGui::IsAnyItemActive() && find(press.key) && (!press.repeat || waiting.empty())))
            waiting.push_back(press);
    }
    if (pressed) {
        set_key(*pressed, false);
        pressed = nullptr;
    } else if (waiting.empty()) {
        set_modifiers((input.control ? GLFW_MOD_CONTROL : 0) | (input.shift ? GLFW_MOD_SHIFT : 0));
        return false;
    } else if (waiting.front().typed) {
        set_modifiers(0);
        for (; !waiting.empty() && waiting.front().typed; waiting.pop_front())
            ImGui::GetIO().AddInputCharacter(waiting.front().typed);
    } else {
        pressed = find(waiting.front().key);
        set_modifiers(waiting.front().modifiers);
        set_key(*pressed, true);
        waiting.pop_front();
    }
    return true;
}
