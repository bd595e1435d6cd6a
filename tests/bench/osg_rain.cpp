/* The scene `drops` in OpenSceneGraph's PrecipitationEffect: streaks of the same width and length, at
 * about the same distances. It draws three layers of cells around the eye, which here are as tall as our
 * block of rain. Its density is adjusted until 100,000 drops survive clipping. */
#include "window.h"

#include <osgParticle/PrecipitationEffect>
#include <osgViewer/Viewer>

namespace
{

constexpr float nearest_metres = 10, farthest_metres = 22, drop_metres = 0.03F;
constexpr float cell_width = 2.5F, cell_height = 3.75F;

osgParticle::PrecipitationEffect *make_rain()
{
    auto *rain = new osgParticle::PrecipitationEffect;
    rain->rain(1);
    rain->setParticleSpeed(-9);
    rain->setParticleSize(drop_metres);
    rain->setCellSize({cell_width, cell_width, cell_height});
    /* Beyond the first of these it would draw points in place of streaks. */
    rain->setNearTransition(farthest_metres);
    rain->setFarTransition(farthest_metres);
    return rain;
}

void aim(osg::Camera *camera)
{
    camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setProjectionMatrixAsPerspective(60, double(picture_width) / picture_height, nearest_metres,
                                             2 * farthest_metres);
    camera->setViewMatrixAsLookAt({0, 0, cell_height / 2}, {0, 1, cell_height / 2}, {0, 0, 1});
    camera->setClearMask(GL_COLOR_BUFFER_BIT);
}

} // namespace

int main()
{
    open_window();
    osg::setNotifyLevel(osg::WARN);
    osgParticle::PrecipitationEffect *rain = make_rain();
    osgViewer::Viewer viewer;
    viewer.setUpViewerAsEmbeddedInWindow(0, 0, picture_width, picture_height);
    viewer.setSceneData(rain);
    aim(viewer.getCamera());

    int tick = 0;
    auto draw = [&] {
        viewer.frame(double(++tick) / ticks_per_second);
        glFinish();
    };
    auto count_drops = [&] {
        GLuint query = 0, triangles = 0;
        draw();
        glGenQueries(1, &query);
        glBeginQuery(GL_CLIPPING_OUTPUT_PRIMITIVES, query);
        draw();
        glEndQuery(GL_CLIPPING_OUTPUT_PRIMITIVES);
        glGetQueryObjectuiv(query, GL_QUERY_RESULT, &triangles);
        return triangles / 2;
    };
    for (int round = 0; round < 3; round++)
        rain->setMaximumParticleDensity(rain->getMaximumParticleDensity() * particles / float(count_drops()));
    size_t drops = count_drops();
    median_of(1, 3, draw);
    report("frame", median_of(25, 1, draw), drops);
}
