// For Emscripten's linker: these C functions are whatever the page passes as `imports`.
[
    'page_file_size', 'page_read_file', 'page_log',

    'alcOpenDevice', 'alcCloseDevice', 'alcCreateContext', 'alcDestroyContext', 'alcGetIntegerv', 'alcGetString',
    'alcGetThreadContext', 'alcSetThreadContext', 'alcLoopbackOpenDeviceSOFT',
    'alGetError', 'alGetInteger', 'alDistanceModel', 'alListenerfv',
    'alGenBuffers', 'alDeleteBuffers', 'alBufferData', 'alGetBufferi',
    'alGenSources', 'alDeleteSources', 'alSourcei', 'alSourcef', 'alSource3i', 'alSource3f', 'alGetSourcei',
    'alSourcePlay', 'alSourcePause', 'alSourceRewind',
    'alGenFilters', 'alDeleteFilters', 'alFilteri', 'alFilterf',
    'alGenEffects', 'alDeleteEffects', 'alEffecti', 'alEffectf',
    'alGenAuxiliaryEffectSlots', 'alDeleteAuxiliaryEffectSlots', 'alAuxiliaryEffectSloti', 'alAuxiliaryEffectSlotf',
].forEach(name => {
    LibraryManager.library[name] = eval(`(function() { return Module['imports']['${name}'].apply(null, arguments); })`);
});
