import { get } from "../app/api.js";
import { fill, foreign, h } from "../ui/dom.js";
import { count } from "../ui/format.js";

/** What a question is asked of, while no citation says so. It stays empty if that has been deleted. */
export function scopeLine({ collection_id, document_ids }) {
  const line = h("p.small.muted.scope-line");
  const [path, address] = collection_id
    ? [`collections/${collection_id}`, `library?collection=${collection_id}`]
    : [`documents/${document_ids[0]}`, `documents/${document_ids[0]}`];
  const others = !collection_id && document_ids.length > 1 && ` and ${count(document_ids.length - 1, "other")}`;
  const show = ({ name }) => fill(line, "In ", h("a", { href: `#/${address}` }, foreign(name)), others);
  if (collection_id || document_ids.length) get(path).then(show, () => line.remove());
  return line;
}
