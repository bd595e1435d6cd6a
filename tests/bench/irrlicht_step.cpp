/* The scene `falling` in Irrlicht, which has nothing like a catch plane. One of its nodes holds at most
 * 16,250 particles, so the shower is shared among several. It counts in milliseconds. */
#include "work.h"

#include <irrlicht.h>

using namespace irr;

namespace
{

constexpr int node_count = 8;

/* An affector is the only way to learn how many particles a node has. */
struct counter : scene::IParticleAffector {
    size_t total = 0;
    void affect(u32, scene::SParticle *, u32 count) override
    {
        total += count;
    }
    scene::E_PARTICLE_AFFECTOR_TYPE getType() const override
    {
        return scene::EPAT_NONE;
    }
};

scene::IParticleSystemSceneNode *add_shower(scene::ISceneManager *manager)
{
    const float half = field_metres / 2;
    const u32 life = u32(life_seconds * 1000), rate = u32(particles / node_count / life_seconds);
    const video::SColor white(255, 255, 255, 255);
    scene::IParticleSystemSceneNode *node = manager->addParticleSystemSceneNode(false);
    node->setEmitter(node->createBoxEmitter(
        core::aabbox3df(-half, height_metres - 0.5F, -half, half, height_metres + 0.5F, half),
        core::vector3df(0, -speed / 1000, 0), rate, rate, white, white, life, life));
    node->addAffector(
        node->createGravityAffector(core::vector3df(0, -(speed + gravity * life_seconds) / 1000, 0), life));
    return node;
}

} // namespace

int main()
{
    SIrrlichtCreationParameters parameters;
    parameters.DriverType = video::EDT_NULL;
    parameters.LoggingLevel = ELL_NONE;
    IrrlichtDevice *device = createDeviceEx(parameters);
    std::vector<scene::IParticleSystemSceneNode *> nodes;
    for (int i = 0; i < node_count; i++)
        nodes.push_back(add_shower(device->getSceneManager()));

    u32 tick = 0;
    auto step = [&] {
        tick++;
        for (scene::IParticleSystemSceneNode *node : nodes)
            node->doParticleSystem(tick * 1000 / ticks_per_second);
    };
    median_of(1, warm_up_ticks, step);
    timing time = median_of(45, 10, step);

    counter live;
    for (scene::IParticleSystemSceneNode *node : nodes)
        node->addAffector(&live);
    step();
    report("step", time, live.total);
}
