/** Each large file is packed, so no host has to compress it. All but the program are zlib streams.
 * @param {string} path */
export const fileName = (path) => (path.endsWith(".xz") ? path : `${path}.zlib`);
