// The tiles' colours. A few colours come from Okabe and Ito's set for colour-blind readers. More are spread along
// a ramp from dark to light, so that they differ in lightness as well as in hue.

const FEW_COLOURS = [[0, 114, 178], [230, 159, 0], [86, 180, 233], [213, 94, 0], [240, 228, 66], [0, 158, 115], [204, 121, 167], [70, 70, 78]];
const COLOUR_RAMP = [[32, 30, 96], [26, 88, 166], [36, 148, 176], [128, 190, 150], [240, 200, 84], [253, 244, 190]];

/** @param {number} share from 0 to 1 */
function rampColour(share) {
    const place = share * (COLOUR_RAMP.length - 1), below = Math.min(Math.floor(place), COLOUR_RAMP.length - 2);
    return COLOUR_RAMP[below].map((value, i) => Math.round(value + (COLOUR_RAMP[below + 1][i] - value) * (place - below)));
}

/** By colour number: the tile's fill, the ink that reads well on it, and its pixel for ImageData, plain and faded.
 * @param {number} colours */
export function makePalette(colours) {
    return Array.from({ length: colours + 1 }, (_, colour) => {
        const index = Math.max(colour - 1, 0);
        const [red, green, blue] = colours <= FEW_COLOURS.length ? FEW_COLOURS[index] : rampColour(index / (colours - 1));
        const [pixel, faded] = new Uint32Array(Uint8Array.of(red, green, blue, 255, red, green, blue, 56).buffer);
        const light = 0.2126 * red ** 2 + 0.7152 * green ** 2 + 0.0722 * blue ** 2 > 0.21 * 255 ** 2;
        return { fill: `rgb(${red} ${green} ${blue})`, ink: light ? '#101216' : '#fff', pixel, faded };
    });
}
