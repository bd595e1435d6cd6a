#include "tools/ui/plots.h"

#include "tools/ui/private.h"

#include <cstdio>
#include <vector>

namespace
{

// In lines of text.
constexpr float curve_height = 5;
constexpr float ramp_height = 3.2F;
constexpr float gradient_height = 2.3F;
constexpr float stop_height = 0.95F;
constexpr float timeline_height = 3.8F;
constexpr float inset = 0.5F; // Room for a key at the very edge.
constexpr float key_radius = 0.27F;
constexpr float pointer_size = 0.3F;
constexpr float reach = 0.65F;
constexpr float small_print = 0.8F;
constexpr float ruler_spacing = 4.5F;

constexpr float hours_in_day = 24;
constexpr size_t step_key = 2;

float lines(float count)
{
    return count * ImGui::GetFontSize();
}

ImU32 accent(float opacity = 1)
{
    return ImGui::GetColorU32(ImGuiCol_CheckMark, opacity);
}

ImU32 ink(float opacity)
{
    return ImGui::GetColorU32(ImGuiCol_Text, opacity);
}

// `align` is 0 for text that starts at that place, and 1 for text that ends there.
void print_small(ImVec2 at, float align, const std::string &text)
{
    const float width = ImGui::CalcTextSize(text.c_str()).x * small_print;
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), lines(small_print),
                                        {std::floor(at.x - align * width), std::floor(at.y)}, ink(0.6F),
                                        text.c_str());
}

std::string spelt(float number, const char *unit = "")
{
    char text[48];
    std::snprintf(text, sizeof text, "%g%s", number, unit);
    return text;
}

// The least that is no less, of those factors times any power of ten.
float round_up(float number, std::initializer_list<float> factors)
{
    const float power = std::pow(10.0F, std::floor(std::log10(number)));
    for (const float factor : factors)
        if (factor * power >= number * 0.999F)
            return factor * power;
    return 10 * power;
}

// Where places and values lie in the window.
struct frame {
    ImVec2 min, max;
    float low, high;
};

float x_of(const frame &frame, float at)
{
    return frame.min.x + at * (frame.max.x - frame.min.x);
}

float y_of(const frame &frame, float value)
{
    return frame.max.y - std::clamp((value - frame.low) / (frame.high - frame.low), 0.0F, 1.0F) *
                             (frame.max.y - frame.min.y);
}

float place_at(const frame &frame, float x)
{
    return std::clamp((x - frame.min.x) / (frame.max.x - frame.min.x), 0.0F, 1.0F);
}

float per_pixel(const frame &frame)
{
    return (frame.high - frame.low) / (frame.max.y - frame.min.y);
}

// Makes the item that takes the mouse, and returns its inside.
frame begin_frame(const char *id, float height)
{
    ImGui::InvisibleButton(id, {std::max(lines(2), ImGui::GetContentRegionAvail().x), lines(height)});
    const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    const float pad = lines(inset);
    return {{min.x + pad, min.y + pad}, {max.x - pad, max.y - pad}, 0, 1};
}

void draw_well()
{
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              IM_COL32(0, 0, 0, 110), ImGui::GetStyle().FrameRounding);
}

void draw_line(const std::vector<ImVec2> &points, float floor)
{
    ImDrawList *list = ImGui::GetWindowDrawList();
    const ImDrawListFlags flags = list->Flags;
    list->Flags &= ~ImDrawListFlags_AntiAliasedFill; // It would show the seams.
    for (size_t i = 1; i < points.size(); i++)
        list->AddQuadFilled(points[i - 1], points[i], {points[i].x, floor}, {points[i - 1].x, floor},
                            accent(0.13F));
    list->Flags = flags;
    for (size_t i = 1; i < points.size(); i++)
        list->AddLine(points[i - 1], points[i], accent(), lines(0.11F));
}

// ---- Keys ----

// What the keys come to at a place.
squall_ui_key blend_at(const squall_ui_plot &plot, const squall_ui_keys &keys, float at)
{
    squall_ui_key from = keys.items[keys.count - 1], to = keys.items[0];
    if (plot.axis != SQUALL_UI_HOURS)
        std::swap(from, to);
    from.at -= 1;
    to.at += 1;
    for (size_t i = 0; i < keys.count; i++) {
        from = keys.items[i].at <= at ? keys.items[i] : from;
        to = keys.items[keys.count - 1 - i].at > at ? keys.items[keys.count - 1 - i] : to;
    }
    const float share = (at - from.at) / (to.at - from.at);
    const auto mix = [share](float a, float b) { return a + (b - a) * share; };
    return {at,
            mix(from.value, to.value),
            0,
            {mix(from.srgb.r, to.srgb.r), mix(from.srgb.g, to.srgb.g), mix(from.srgb.b, to.srgb.b)}};
}

// With room to drag a key further than any lies.
void fit(frame &frame, const squall_ui_plot &plot, const squall_ui_keys &keys)
{
    constexpr float headroom = 1.2F;
    float least = 0, most = 0;
    for (size_t i = 0; i < keys.count; i++) {
        least = std::min(least, keys.items[i].value - keys.items[i].spread);
        most = std::max(most, keys.items[i].value + keys.items[i].spread);
    }
    const bool is_signed = least < 0 || plot.min == -plot.max;
    const float largest = std::max({most, -least, is_signed ? 1 / headroom : 0});
    const float top = plot.max <= 2 ? plot.max
                      : largest > 0 ? round_up(largest * headroom, {1, 1.5F, 2, 3, 4, 6, 8})
                                    : 1;
    frame.high = std::min(top, plot.max);
    frame.low = std::max(is_signed ? -top : 0, plot.min);
}

bool is_step(const squall_ui_plot &plot, size_t index)
{
    return plot.axis == SQUALL_UI_INTENSITY && index == step_key;
}

ImVec2 handle_of(const frame &frame, const squall_ui_plot &plot, const squall_ui_keys &keys, size_t index)
{
    const float value =
        is_step(plot, index) ? (keys.items[0].value + keys.items[1].value) / 2 : keys.items[index].value;
    return {x_of(frame, keys.items[index].at),
            plot.of_colors ? ImGui::GetItemRectMax().y - lines(stop_height / 2) : y_of(frame, value)};
}

// Returns the count when there is none.
size_t key_under_pointer(const frame &frame, const squall_ui_plot &plot, const squall_ui_keys &keys)
{
    const ImVec2 pointer = ImGui::GetMousePos();
    size_t nearest = keys.count;
    float least = lines(reach);
    for (size_t i = 0; i < keys.count; i++) {
        const ImVec2 handle = handle_of(frame, plot, keys, i);
        const float distance = std::hypot(handle.x - pointer.x, plot.of_colors ? 0 : handle.y - pointer.y);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

float snap_place(const squall_ui_plot &plot, float at)
{
    const float steps = std::round(1 / squall_ui_key_gap(plot.axis));
    return std::min(std::round(at * steps) / steps, squall_ui_last_place(plot.axis));
}

float snap_value(const frame &frame, const squall_ui_plot &plot, float value, float spread)
{
    const auto rounded = static_cast<float>(squall_ui_round(value, (frame.high - frame.low) / 50));
    return std::max(plot.min + spread, std::min(rounded, plot.max - spread));
}

// Returns its index; the count if there is no room for it.
size_t add_key(const frame &frame, const squall_ui_plot &plot, squall_ui_keys &keys)
{
    const ImVec2 pointer = ImGui::GetMousePos();
    squall_ui_key key = blend_at(plot, keys, snap_place(plot, place_at(frame, pointer.x)));
    if (!plot.of_colors)
        key.value = snap_value(frame, plot, frame.low + (frame.max.y - pointer.y) * per_pixel(frame), 0);
    size_t index = 0;
    for (size_t i = 0; i < keys.count; i++) {
        if (std::abs(keys.items[i].at - key.at) < squall_ui_key_gap(plot.axis) / 2) {
            keys.items[i].value = key.value; // Two cannot share a place.
            return i;
        }
        index += keys.items[i].at < key.at;
    }
    if (keys.count == SQUALL_UI_MOST_KEYS)
        return keys.count;
    std::copy_backward(keys.items + index, keys.items + keys.count, keys.items + keys.count + 1);
    keys.items[index] = key;
    keys.count++;
    return index;
}

// The key in hand, and the plot's scale as it was at the press, so that it does not slide under the pointer.
struct {
    size_t index;
    squall_ui_key key;
    float low, high;
} held;

// With Shift it goes only up and down.
void drag_key(const frame &frame, const squall_ui_plot &plot, squall_ui_keys &keys)
{
    const ImVec2 moved = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0);
    const size_t index = held.index;
    squall_ui_key &key = keys.items[index];
    const float at = snap_place(plot, place_at(frame, x_of(frame, held.key.at) + moved.x));
    const bool is_ramp = plot.axis == SQUALL_UI_INTENSITY;
    const float gap = squall_ui_key_gap(plot.axis);
    const float earliest = index && !is_ramp ? keys.items[index - 1].at + gap : 0;
    const float latest = index + 1 < keys.count && !is_ramp ? keys.items[index + 1].at - gap : 1;
    if (!is_ramp || is_step(plot, index))
        key.at = ImGui::GetIO().KeyShift || moved.x == 0 || earliest > latest
                     ? held.key.at
                     : std::clamp(at, earliest, latest);
    if (!plot.of_colors && !is_step(plot, index))
        key.value = moved.y == 0
                        ? held.key.value
                        : snap_value(frame, plot, held.key.value - moved.y * per_pixel(frame), key.spread);
}

void choose_key(size_t index)
{
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("chosen"), static_cast<int>(index));
}

bool follow_mouse(frame &frame, const squall_ui_plot &plot, squall_ui_keys &keys)
{
    const bool is_ramp = plot.axis == SQUALL_UI_INTENSITY;
    size_t under = key_under_pointer(frame, plot, keys);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && under < keys.count &&
        (!is_ramp || is_step(plot, under))) {
        std::copy(keys.items + under + 1, keys.items + keys.count, keys.items + under);
        keys.count--;
        return true;
    }
    if (ImGui::IsItemActivated()) {
        const bool adds = under == keys.count && !is_ramp;
        under = adds ? add_key(frame, plot, keys) : under;
        held = {under, keys.items[std::min(under, keys.count - 1)], frame.low, frame.high};
        if (under < keys.count)
            choose_key(under);
        return adds;
    }
    if (!ImGui::IsItemActive())
        return false;
    frame.low = held.low;
    frame.high = held.high;
    if (held.index >= keys.count || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, lines(0.15F)))
        return false;
    const squall_ui_key before = keys.items[held.index];
    drag_key(frame, plot, keys);
    return keys.items[held.index].at != before.at || keys.items[held.index].value != before.value;
}

// ---- Drawing ----

// The keys, and the two ends.
std::vector<squall_ui_key> corners_of(const squall_ui_plot &plot, const squall_ui_keys &keys)
{
    if (plot.axis == SQUALL_UI_INTENSITY) {
        std::vector<squall_ui_key> corners = {keys.items[0], keys.items[0], keys.items[1], keys.items[1]};
        if (keys.count > step_key)
            corners[1].at = corners[2].at = keys.items[step_key].at;
        return corners;
    }
    std::vector<squall_ui_key> corners(keys.items, keys.items + keys.count);
    corners.insert(corners.begin(), blend_at(plot, keys, 0));
    corners.push_back(blend_at(plot, keys, 1));
    return corners;
}

int divisions_of(squall_ui_axis axis)
{
    return axis == SQUALL_UI_INTENSITY ? 5 : 4;
}

void draw_curve(const frame &frame, const squall_ui_plot &plot, const squall_ui_keys &keys)
{
    ImDrawList *list = ImGui::GetWindowDrawList();
    draw_well();
    for (int i = 0, count = divisions_of(plot.axis); i <= count; i++) {
        const float x = std::floor(x_of(frame, static_cast<float>(i) / static_cast<float>(count)));
        list->AddLine({x, frame.min.y}, {x, frame.max.y}, ink(0.07F));
    }
    for (const float value : {frame.low, (frame.low + frame.high) / 2, frame.high})
        list->AddLine({frame.min.x, std::floor(y_of(frame, value))},
                      {frame.max.x, std::floor(y_of(frame, value))}, ink(value == 0 ? 0.18F : 0.07F));
    std::vector<ImVec2> line;
    const std::vector<squall_ui_key> corners = corners_of(plot, keys);
    line.reserve(corners.size());
    for (const squall_ui_key &corner : corners)
        line.emplace_back(x_of(frame, corner.at), y_of(frame, corner.value));
    for (size_t i = 1; i < corners.size(); i++)
        for (const float side : {-1.0F, 1.0F})
            if (corners[i - 1].spread + corners[i].spread > 0)
                list->AddLine(
                    {line[i - 1].x, y_of(frame, corners[i - 1].value + side * corners[i - 1].spread)},
                    {line[i].x, y_of(frame, corners[i].value + side * corners[i].spread)}, accent(0.4F));
    draw_line(line, y_of(frame, std::max(frame.low, 0.0F)));
    print_small({frame.min.x + lines(inset), frame.min.y}, 0, spelt(frame.high));
    if (frame.low != 0)
        print_small({frame.min.x + lines(inset), frame.max.y - lines(small_print)}, 0, spelt(frame.low));
}

void draw_gradient(const frame &frame, const squall_ui_plot &plot, const squall_ui_keys &keys)
{
    const std::vector<squall_ui_key> corners = corners_of(plot, keys);
    const float top = ImGui::GetItemRectMin().y, foot = ImGui::GetItemRectMax().y - lines(stop_height);
    for (size_t i = 1; i < corners.size(); i++) {
        const ImU32 left = squall_ui_pack(corners[i - 1].srgb), right = squall_ui_pack(corners[i].srgb);
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor({x_of(frame, corners[i - 1].at), top},
                                                            {x_of(frame, corners[i].at), foot}, left, right,
                                                            right, left);
    }
}

void draw_handle(ImVec2 at, const squall_color *srgb, bool chosen, bool pointed)
{
    ImDrawList *list = ImGui::GetWindowDrawList();
    const ImU32 rim = chosen ? ink(1) : pointed ? accent() : IM_COL32(120, 128, 140, 255);
    if (!srgb) {
        const float radius = lines(key_radius) * (pointed ? 1.25F : 1);
        list->AddCircleFilled(at, radius + lines(0.1F), ImGui::GetColorU32(ImGuiCol_WindowBg));
        list->AddCircleFilled(at, radius, chosen ? ink(1) : accent());
        return;
    }
    const float half = lines(0.38F), top = at.y - half + lines(0.08F), foot = at.y + half + lines(0.08F),
                edge = lines(0.11F);
    list->AddTriangleFilled({at.x, top - half}, {at.x + half, top + edge}, {at.x - half, top + edge}, rim);
    list->AddRectFilled({at.x - half, top}, {at.x + half, foot}, rim, edge);
    list->AddRectFilled({at.x - half + edge, top + edge}, {at.x + half - edge, foot - edge},
                        squall_ui_pack(*srgb));
}

void draw_handles(const frame &frame, const squall_ui_plot &plot, const squall_ui_keys &keys)
{
    const bool is_ramp = plot.axis == SQUALL_UI_INTENSITY;
    const size_t pointed = ImGui::IsItemHovered() ? key_under_pointer(frame, plot, keys) : keys.count;
    for (size_t i = 0; i < keys.count; i++) {
        const ImVec2 at = handle_of(frame, plot, keys, i);
        draw_handle(at, plot.of_colors ? &keys.items[i].srgb : nullptr,
                    !is_ramp && i == squall_ui_chosen_key(keys.count), i == pointed);
        if (ImGui::IsRectVisible(at, at))
            squall_ui_name_point((squall_ui_scope() + " key." + std::to_string(i)).c_str(), {at.x, at.y});
    }
    if (pointed < keys.count)
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
}

void draw_pointer(float x, float top, float size, ImU32 color)
{
    const float half = lines(size);
    ImGui::GetWindowDrawList()->AddTriangleFilled({x - half, top}, {x + half, top}, {x, top + 1.3F * half},
                                                  color);
}

} // namespace

float squall_ui_key_gap(squall_ui_axis axis)
{
    return axis == SQUALL_UI_HOURS ? 1 / (4 * hours_in_day) : 0.01F;
}

float squall_ui_last_place(squall_ui_axis axis)
{
    return axis == SQUALL_UI_HOURS ? 1 - squall_ui_key_gap(axis) : 1;
}

size_t squall_ui_chosen_key(size_t count)
{
    return std::min(static_cast<size_t>(ImGui::GetStateStorage()->GetInt(ImGui::GetID("chosen"))), count - 1);
}

bool squall_ui_edit_keys(const squall_ui_plot *plot, squall_ui_keys *keys, float now)
{
    return squall_ui_finished(*keys, [&](squall_ui_keys &shown) {
        frame frame = begin_frame("keys", plot->of_colors                     ? gradient_height
                                          : plot->axis == SQUALL_UI_INTENSITY ? ramp_height
                                                                              : curve_height);
        fit(frame, *plot, shown);
        const bool used = follow_mouse(frame, *plot, shown);
        (plot->of_colors ? draw_gradient : draw_curve)(frame, *plot, shown);
        if (now >= 0) {
            const float top = ImGui::GetItemRectMin().y, x = std::floor(x_of(frame, now));
            const float foot = ImGui::GetItemRectMax().y - (plot->of_colors ? lines(stop_height) : 0);
            ImGui::GetWindowDrawList()->AddLine({x, top}, {x, foot}, ink(0.5F));
            draw_pointer(x + 0.5F, top, 0.42F, ImGui::GetColorU32(ImGuiCol_WindowBg)); // For pale colours.
            draw_pointer(x + 0.5F, top, pointer_size, ink(0.9F));
        }
        draw_handles(frame, *plot, shown);
        return squall_ui_named(squall_ui_scope() + " plot", used);
    });
}

bool squall_ui_ruler(squall_ui_axis axis, float *now)
{
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    const frame frame = begin_frame("ruler", 1);
    const int count = divisions_of(axis);
    for (int i = 0; i <= count; i++) {
        const float share = static_cast<float>(i) / static_cast<float>(count);
        const std::string label = axis == SQUALL_UI_HOURS    ? spelt(share * hours_in_day, ":00")
                                  : axis == SQUALL_UI_SHARES ? spelt(share)
                                  : i                        ? spelt(share * 10)
                                                             : "intensity 0";
        print_small({x_of(frame, share), ImGui::GetItemRectMin().y + lines(0.1F)},
                    i == 0       ? 0
                    : i == count ? 1
                                 : 0.5F,
                    label);
    }
    if (*now < 0)
        return false;
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (!ImGui::IsItemActive())
        squall_ui_explain(axis == SQUALL_UI_HOURS ? "Drag to see another hour."
                                                  : "Drag to see another intensity.");
    const bool used = ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0);
    if (used)
        *now = std::min(place_at(frame, ImGui::GetMousePos().x), squall_ui_last_place(axis));
    return squall_ui_named(squall_ui_scope() + " ruler", used);
}

bool squall_ui_scrub(const squall_ui_timeline *timeline, float *seconds)
{
    frame frame = begin_frame("timeline", timeline_height);
    const float top = ImGui::GetItemRectMin().y, foot = ImGui::GetItemRectMax().y;
    const bool used = ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0);
    if (used)
        *seconds = place_at(frame, ImGui::GetMousePos().x) * timeline->length;
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    ImDrawList *list = ImGui::GetWindowDrawList();
    draw_well();
    frame.min.y += lines(small_print);
    const float step =
        round_up(timeline->length * lines(ruler_spacing) / (frame.max.x - frame.min.x), {1, 2, 5});
    for (int i = 0; static_cast<float>(i) * step <= timeline->length * 1.0001F; i++) {
        const float x = std::floor(x_of(frame, static_cast<float>(i) * step / timeline->length));
        list->AddLine({x, top + lines(0.3F)}, {x, frame.max.y}, ink(0.1F));
        if (x + lines(ruler_spacing / 2) < frame.max.x)
            print_small({x + lines(0.35F), top + lines(0.2F)}, 0, spelt(static_cast<float>(i) * step, " s"));
    }
    std::vector<ImVec2> line;
    for (size_t i = 0; i < timeline->known; i++)
        frame.high = std::max(frame.high, timeline->counts[i]);
    for (size_t i = 0; i < timeline->known; i++)
        line.emplace_back(x_of(frame, static_cast<float>(i) / static_cast<float>(timeline->steps)),
                          y_of(frame, timeline->counts[i]));
    draw_line(line, frame.max.y);
    const float x = x_of(frame, std::min(*seconds / timeline->length, 1.0F));
    list->AddLine({x, top}, {x, foot}, ink(1), lines(0.1F));
    draw_pointer(x + 0.5F, top, pointer_size, ink(1));
    return squall_ui_named(squall_ui_scope(), used);
}
