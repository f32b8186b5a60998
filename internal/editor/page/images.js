// The images that effects refer to by key. They are kept while the page is open, since undo may need any.

import { blobURL, toBase64 } from "./dom.js";
import { call } from "./library.js";

/** PNG files in base64. @type {Map<string, string>} */
export const images = new Map();
/** @type {Map<string, string>} */
const urls = new Map();

/** @param {Record<string, string>} files */
export function addImages(files) {
  for (const [key, data] of Object.entries(files)) images.set(key, data);
}

/** The images whose keys are anywhere in a value. @param {unknown} value */
export function imagesOf(value) {
  /** @type {Record<string, string>} */
  const used = {};
  const seen = new Set(); // the steps of a history share most of their parts
  /** @param {unknown} part */
  const visit = (part) => {
    const data = typeof part === "string" && images.get(part);
    if (data) used[part] = data;
    if (!part || typeof part !== "object" || seen.has(part)) return;
    seen.add(part);
    Object.values(part).forEach(visit);
  };
  visit(value);
  return used;
}

/** @param {string} key */
export function imageURL(key) {
  const url = urls.get(key) ?? blobURL(images.get(key) ?? "", "image/png");
  urls.set(key, url);
  return url;
}

/** @param {File} file */
export const isImage = (file) => /\.(png|jpe?g|gif|bmp|webp|tiff?)$/i.test(file.name);

/** @param {File} file */
export function checkSize(file) {
  const mostMiB = 32; // formats.MaxFileSize
  if (file.size > mostMiB << 20) throw new Error(`${file.name} is larger than the limit of ${mostMiB} MiB.`);
}

/** Reads a user's image as the library would, and returns its key. @param {File} file */
export async function readImage(file) {
  checkSize(file);
  const opened = await call("openImage", await toBase64(file)).catch((error) => {
    throw new Error(`${file.name} ${error.message}.`);
  });
  addImages(opened.images);
  return Object.keys(opened.images)[0];
}

/** Reads a backdrop, which may be larger than a sprite, and returns its key. @param {File} file */
export async function readPicture(file) {
  const mostSide = 4096;
  checkSize(file);
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not an image that this browser reads.`);
  });
  const scale = Math.min(mostSide / Math.max(bitmap.width, bitmap.height), 1);
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  const key = `picture-${Date.now()}`;
  images.set(key, await toBase64(await canvas.convertToBlob()));
  return key;
}
