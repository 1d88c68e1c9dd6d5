// The entry point of `pagehound ask --report`, whose answers and pages are in the file itself.
import { answerView, questionHeading } from "./answer/view.js";
import { fill } from "./ui/dom.js";
import { tabs } from "./ui/tabs.js";

const { answers, pages } = JSON.parse(document.getElementById("report").textContent);
const pageAt = (id, number) => pages[id]?.find(({ page }) => page === number);

const embeddedPages = {
  onlyCited: true,
  pages: ({ document_id }) => pages[document_id],
  imageUrl: ({ document_id }, page) => pageAt(document_id, page).image,
  has: ({ document_id, page }) => Boolean(pageAt(document_id, page)),
};

function view(answer) {
  const heading = questionHeading(answer.question);
  return answerView({ ...answer, loadRounds: () => answer.rounds }, embeddedPages, { heading });
}

const entries = answers.map((answer) => [answer.question, () => view(answer)]);
document.title = `${answers[0].question} · Pagehound`;
fill(document.querySelector("main"), answers.length > 1 ? tabs("Questions", entries) : view(answers[0]));
