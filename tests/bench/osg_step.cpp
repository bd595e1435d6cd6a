/* The scene `falling` in osgParticle or, with any argument, the scene `planes`, whose catch planes
 * become rectangles of a SinkOperator. Particles move during the cull, which needs no OpenGL. */
#include "work.h"

#include <osgParticle/AccelOperator>
#include <osgParticle/BoxPlacer>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/ModularEmitter>
#include <osgParticle/ModularProgram>
#include <osgParticle/ParticleSystemUpdater>
#include <osgParticle/SinkOperator>
#include <osgUtil/SceneView>

using namespace osgParticle;

namespace
{

constexpr int planes_across = 16;
constexpr float plane_metres = 3;

/* Their own shooter draws angles and spins, which is more work than the scene asks for. */
struct Dropper : Shooter {
    Dropper() = default;
    Dropper(const Dropper &other, const osg::CopyOp &copy) : Shooter(other, copy)
    {
    }
    META_Object(bench, Dropper);
    void shoot(Particle *particle) const override
    {
        particle->setVelocity({0, -speed, 0});
    }
};

ModularEmitter *make_emitter(ParticleSystem *system)
{
    auto *counter = new ConstantRateCounter;
    counter->setNumberOfParticlesPerSecondToCreate(particles / life_seconds);
    auto *placer = new BoxPlacer;
    placer->setXRange(-field_metres / 2, field_metres / 2);
    placer->setYRange(height_metres - 0.5F, height_metres + 0.5F);
    placer->setZRange(-field_metres / 2, field_metres / 2);
    auto *emitter = new ModularEmitter;
    emitter->setParticleSystem(system);
    emitter->setReferenceFrame(ParticleProcessor::ABSOLUTE_RF);
    emitter->setCounter(counter);
    emitter->setPlacer(placer);
    emitter->setShooter(new Dropper);
    return emitter;
}

ModularProgram *make_program(ParticleSystem *system)
{
    auto *fall = new AccelOperator;
    fall->setAcceleration({0, -gravity, 0});
    auto *program = new ModularProgram;
    program->setParticleSystem(system);
    program->setReferenceFrame(ParticleProcessor::ABSOLUTE_RF);
    program->addOperator(fall);
    return program;
}

SinkOperator *make_planes()
{
    auto edge = [](int line) {
        return ((float(line) + 0.5F) / planes_across - 0.5F) * field_metres - plane_metres / 2;
    };
    auto *sink = new SinkOperator;
    for (int i = 0; i < planes_across * planes_across; i++)
        sink->addRectangleDomain({edge(i % planes_across), float(1 + i % 3), edge(i / planes_across)},
                                 {0, 0, plane_metres}, {plane_metres, 0, 0});
    return sink;
}

} // namespace

int main(int argument_count, char **)
{
    osg::ref_ptr<ParticleSystem> system = new ParticleSystem;
    system->getDefaultParticleTemplate().setLifeTime(life_seconds);
    ModularProgram *program = make_program(system);
    auto *updater = new ParticleSystemUpdater;
    updater->addParticleSystem(system);
    auto *root = new osg::Group;
    root->addChild(make_emitter(system));
    root->addChild(program);
    root->addChild(updater);

    osg::ref_ptr<osgUtil::SceneView> view = new osgUtil::SceneView;
    osg::ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    view->setDefaults();
    view->setViewport(0, 0, picture_width, picture_height);
    view->setSceneData(root);
    view->setFrameStamp(stamp);
    auto step = [&] {
        stamp->setFrameNumber(stamp->getFrameNumber() + 1);
        stamp->setSimulationTime(double(stamp->getFrameNumber()) / ticks_per_second);
        view->cull();
    };
    median_of(1, warm_up_ticks, step);

    /* Sinks are slow enough that the shower warms up without them, and few laps are needed. */
    bool planes = argument_count > 1;
    if (planes) {
        program->addOperator(make_planes());
        median_of(1, 3, step);
    }
    timing time = planes ? median_of(15, 1, step) : median_of(45, 3, step);
    report("step", time, size_t(system->numParticles() - system->numDeadParticles()));
}
