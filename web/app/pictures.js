// Turns the app's SVG into a PNG or a GIF.

/** @import { GifWriter } from "./framestep.js" */

/** Milliseconds between looks at whether the fonts have loaded, and how many looks to take. */
const FONT_PAUSE = 100;
const MOST_FONT_LOOKS = 30;
/** Pixels across each font's square in the sample. */
const SAMPLE_SIZE = 32;

/**
 * @param {string[]} svgs One for each frame.
 * @param {string} fonts CSS that embeds them, since an image cannot use the page's.
 * @param {number} scale
 * @param {GifWriter | undefined} gif Without one, the picture is a PNG.
 * @param {(done: number) => void} onProgress Told how many frames have been drawn.
 * @returns {Promise<BlobPart>}
 */
export async function drawPicture(svgs, fonts, scale, gif, onProgress) {
  const canvas = new OffscreenCanvas(1, 1);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  await waitForFonts(context, fonts);
  for (const [index, svg] of svgs.entries()) {
    paint(context, await load(svg, fonts), scale);
    gif?.add(new Uint8Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer));
    onProgress(index + 1);
  }
  return gif ? new Uint8Array(gif.finish()) : canvas.convertToBlob();
}

/**
 * Safari may call an SVG loaded before its fonts are, and then draws no text until it has cached them.
 * So a letter of each font is drawn until all of them show.
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {string} fonts
 */
async function waitForFonts(context, fonts) {
  const faces = fonts.match(/font-family:[^;]+;font-weight:\d+/g) ?? [];
  const letters = faces.map((face, index) => `<text x="${index * SAMPLE_SIZE + 4}" y="24" style="${face};font-size:24px">M</text>`);
  const size = `width="${faces.length * SAMPLE_SIZE}" height="${SAMPLE_SIZE}"`;
  const sample = await load(`<svg xmlns="http://www.w3.org/2000/svg" ${size}><style></style>${letters.join("")}</svg>`, fonts);
  const shows = (/** @type {number} */ index) => context.getImageData(index * SAMPLE_SIZE, 0, SAMPLE_SIZE, SAMPLE_SIZE).data.some(Boolean);
  for (let look = 0; look < MOST_FONT_LOOKS; look++) {
    paint(context, sample, 1);
    if (faces.every((_, index) => shows(index))) {
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, FONT_PAUSE));
  }
}

/**
 * @param {string} svg
 * @param {string} fonts
 */
async function load(svg, fonts) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg.replace("<style>", `<style>${fonts}`)], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {HTMLImageElement} image
 * @param {number} scale
 */
function paint(context, image, scale) {
  context.canvas.width = image.width * scale;
  context.canvas.height = image.height * scale;
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
}
