import { apiUrl, get } from "./api.js";

// The server draws pages in these steps, and equal addresses share the browser's cache.
const SIZE_STEP = 256;
const LARGEST = 4096;

/** The viewer's source of pages. A citation's revision is kept, so its boxes fit even after a new reading. */
export const servedPages = {
  pages: async ({ document_id, revision }) => (await get(`documents/${document_id}/pages`, { revision })).items,
  imageUrl({ document_id, revision }, page, longSide) {
    const size = Math.min(Math.ceil(longSide / SIZE_STEP) * SIZE_STEP, LARGEST);
    return apiUrl(`documents/${document_id}/pages/${page}/image`, { size, revision });
  },
  text: ({ document_id, revision }, page) => get(`documents/${document_id}/pages/${page}/text`, { revision }),
  has: () => true,
};
