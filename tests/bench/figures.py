from statistics import median


def spread(values, digits=0):
    """The median, then the least and the greatest."""
    return f"{median(values):,.{digits}f} ({min(values):,.{digits}f}–{max(values):,.{digits}f})"


def print_table(title, header, rows):
    print(f"\n## {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def bar_chart(title, bars):
    """An SVG of horizontal bars, each a label, a value and whether it is ours."""
    scale, parts = 330 / max(value for _, value, _ in bars), []
    for row, (label, value, ours) in enumerate(bars):
        y, width = 44 + 30 * row, round(value * scale)
        parts += [
            f'<text x="250" y="{y + 15}" text-anchor="end">{label}</text>',
            f'<rect x="260" y="{y}" width="{width}" height="20" fill="{"#1b7a4b" if ours else "#9aa3ab"}"/>',
            f'<text x="{266 + width}" y="{y + 15}">{value:,.0f}</text>',
        ]
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 650 {54 + 30 * len(bars)}" width="650"'
    frame = [
        f'{head} font-family="sans-serif" font-size="13"><title>{title}</title>',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="12" y="25" font-weight="bold">{title}</text>',
    ]
    return "\n".join([*frame, *parts, "</svg>\n"])
