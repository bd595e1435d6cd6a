/* The scene `drops` in OpenSceneGraph's PrecipitationEffect: streaks of the same width and length, from
 * 10 to 20 m ahead. It draws whole cells of rain, so the density is set for it to submit 100,000 drops.
 * Some of those are out of view, which is in its favour. */
#include "window.h"

#include <osgParticle/PrecipitationEffect>
#include <osgViewer/Viewer>

namespace
{

constexpr float nearest_metres = 10, farthest_metres = 20, cell_metres = 5, drop_metres = 0.03F;

osgParticle::PrecipitationEffect *make_rain()
{
    auto *rain = new osgParticle::PrecipitationEffect;
    rain->rain(1);
    rain->setParticleSpeed(-9);
    rain->setParticleSize(drop_metres);
    rain->setCellSize({cell_metres, cell_metres, cell_metres});
    /* Beyond the first of these it would draw points in place of streaks. */
    rain->setNearTransition(3 * farthest_metres);
    rain->setFarTransition(3 * farthest_metres);
    return rain;
}

void aim(osg::Camera *camera)
{
    const double margin = 0.01; /* Keeps out the cells that only touch the two planes. */
    camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setProjectionMatrixAsPerspective(60, double(picture_width) / picture_height,
                                             nearest_metres + margin, farthest_metres - margin);
    camera->setViewMatrixAsLookAt({0, 0, 0}, {0, 1, 0}, {0, 0, 1});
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
        glBeginQuery(GL_PRIMITIVES_GENERATED, query);
        draw();
        glEndQuery(GL_PRIMITIVES_GENERATED);
        glGetQueryObjectuiv(query, GL_QUERY_RESULT, &triangles);
        return triangles / 2;
    };
    for (int round = 0; round < 3; round++)
        rain->setMaximumParticleDensity(rain->getMaximumParticleDensity() * particles / float(count_drops()));
    size_t drops = count_drops();
    report("frame", median_of(25, 1, draw), drops);
}
