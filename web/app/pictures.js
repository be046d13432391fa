// Turns the app's SVG into a PNG or a GIF.

/** @import { GifWriter } from "./framestep.js" */

/**
 * @param {string[]} svgs One for each frame.
 * @param {string} fonts CSS that embeds them, since an image cannot use the page's.
 * @param {number} scale
 * @param {GifWriter | undefined} gif Without one, the picture is a PNG.
 * @returns {Promise<BlobPart>}
 */
export async function develop(svgs, fonts, scale, gif) {
  const canvas = new OffscreenCanvas(1, 1);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  for (const svg of svgs) {
    const image = new Image();
    image.src = URL.createObjectURL(new Blob([svg.replace("<style>", `<style>${fonts}`)], { type: "image/svg+xml" }));
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    [canvas.width, canvas.height] = [image.width * scale, image.height * scale];
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    gif?.add(new Uint8Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer));
  }
  return gif ? new Uint8Array(gif.finish()) : canvas.convertToBlob();
}
