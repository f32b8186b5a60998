// Keeps the work in the browser's own database, so that it outlives the page and the server.

import { addImages, imagesOf } from "./images.js";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Drafts {
  /** @type {IDBDatabase | undefined} */
  #database;
  #key;
  /** The keys of the images that are stored. They are large, so they are written only when they change. */
  #imageKeys = "";

  /** @param {string} key tells this effect's draft from others' */
  constructor(key) {
    this.#key = key;
  }

  /** @returns {Promise<Draft | undefined>} */
  async read() {
    const opening = indexedDB.open("hibana-editor", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
    this.#database = await result(opening);
    const store = this.#database.transaction("drafts").objectStore("drafts");
    const [draft, images] = await Promise.all([result(store.get([this.#key, "draft"])), result(store.get([this.#key, "images"]))]);
    addImages(images ?? {});
    return draft;
  }

  /** @param {Draft} draft @returns {Promise<void>} */
  write(draft) {
    return new Promise((resolve, reject) => {
      if (!this.#database) throw new Error("its database could not be opened");
      const transaction = this.#database.transaction("drafts", "readwrite");
      const store = transaction.objectStore("drafts");
      const images = imagesOf(draft.history);
      const imageKeys = Object.keys(images).sort().join();
      store.put(draft, [this.#key, "draft"]);
      if (imageKeys !== this.#imageKeys) store.put(images, [this.#key, "images"]);
      transaction.oncomplete = () => {
        this.#imageKeys = imageKeys;
        resolve();
      };
      transaction.onabort = () => reject(transaction.error);
      transaction.commit();
    });
  }

  /** Call when another tab may have written the same draft. */
  forgetImages() {
    this.#imageKeys = "";
  }
}
