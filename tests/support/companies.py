"""A small collection in which documents differ by company and by year."""

from tests.support.pdfs import write_pdf

REVENUES = {("Heron", 2023): 310, ("Heron", 2024): 345, ("Larkspur", 2024): 172, ("Osprey", 2024): 58}
RECALL = "A batch of valves was recalled after the seals perished."


def revenue_line(company, year):
    return f"Revenue in {year} was {REVENUES[company, year]} million dollars."


def write_reports(folder):
    """Their names say nothing."""
    folder.mkdir(exist_ok=True)
    return {
        (company, year): write_pdf(
            folder / f"scan-{letter}.pdf",
            [
                f"{company} Limited. Annual report {year}.",
                revenue_line(company, year),
                RECALL if company == "Osprey" else f"{company} thanks its staff for their work in {year}.",
            ],
        )
        for letter, (company, year) in zip("abcd", REVENUES, strict=True)
    }
