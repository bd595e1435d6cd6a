/* A window for the programs that draw. They never show it, as `squall bench drops` shows nothing. */
#pragma once

#include "work.h"

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>

#include <cstdlib>

inline void open_window()
{
    GLFWwindow *window = nullptr;
    if (glfwInit()) {
        glfwWindowHint(GLFW_DEPTH_BITS, 0);
        glfwWindowHint(GLFW_STENCIL_BITS, 0);
        window = glfwCreateWindow(picture_width, picture_height, "Peer", nullptr, nullptr);
    }
    if (!window) {
        std::fputs("cannot open a window\n", stderr);
        std::exit(1);
    }
    glfwMakeContextCurrent(window);
}
