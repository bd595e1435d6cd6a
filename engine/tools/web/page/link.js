// A link's fragment holds the program's own flags: #zone=village&weather=storm&time=18:30&camera=X,Y,Z,HEADING,PITCH

export function readLink() {
    const flags = new URLSearchParams(location.hash.slice(1));
    const camera = flags.get('camera')?.split(',').map(Number);
    return {
        zone: flags.get('zone'), weather: flags.get('weather'), time: flags.get('time'),
        camera: camera?.length === 5 ? camera : null,
    };
}

export function clockText(hour) {
    const minutes = Math.floor(hour * 60 + 1e-3) % (24 * 60);
    return [Math.floor(minutes / 60), minutes % 60].map(part => String(part).padStart(2, '0')).join(':');
}

export function writeLink(zone, weather, {clock, camera}) {
    const place = [...camera.position, camera.heading, camera.pitch].map(value => Number(value.toFixed(2)));
    history.replaceState(null, '', `#zone=${zone}&weather=${weather}&time=${clockText(clock.hour)}&camera=${place}`);
    return location.href;
}
