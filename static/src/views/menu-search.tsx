// Finds an entry of the Sample menu by words of its title, its group or its description.

import { useSignal } from "@preact/signals";
import { drafts } from "../state/drafts.ts";
import { choose, draftEntry, samples } from "../state/navigation.ts";
import { scrollTo } from "./scrolling.ts";

/** Those that have every word, and first those that have them in their title. */
function matches(query: string) {
  const words = query.toLowerCase().split(/\s+/);
  const has = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const own = drafts.value.map(({ id, title }) => {
    return { name: draftEntry(id), title, group: "Your drafts", description: "" };
  });
  return [...samples.value, ...own]
    .filter(({ name, title, group, description }) =>
      has(`${title} ${name} ${group} ${description}`),
    )
    .sort((a, b) => Number(has(b.title)) - Number(has(a.title)));
}

export function MenuSearch() {
  const [query, active] = [useSignal(""), useSignal(0)];
  const isOpen = query.value.trim() !== "";
  const found = isOpen ? matches(query.value) : [];
  const pick = (k: number) => {
    query.value = "";
    choose(found[k].name);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (event.key === "Escape") query.value = "";
    else if (!found.length) return;
    else if (step !== undefined) active.value = (active.value + step) % found.length;
    else if (event.key === "Enter") pick(active.value);
    else return;
    event.preventDefault();
  };
  return (
    <span class="menu-search">
      <input
        type="text"
        list={undefined}
        autocomplete="off"
        // biome-ignore lint/a11y/noRedundantRoles: its list is our own, and no datalist
        role="combobox"
        aria-label="Search the menu"
        aria-expanded={found.length > 0}
        aria-controls="matches"
        aria-activedescendant={found.length ? `match-${active.value}` : undefined}
        placeholder="Search…"
        value={query.value}
        onInput={({ currentTarget }) => {
          query.value = currentTarget.value;
          active.value = 0;
        }}
        onKeyDown={onKeyDown}
        onBlur={() => (query.value = "")}
      />
      {isOpen && !found.length && (
        <p class="matches muted" role="status">
          Nothing in the menu has those words.
        </p>
      )}
      {found.length > 0 && (
        <div class="matches scrolling" id="matches" role="listbox" aria-label="Matches">
          {found.map(({ name, title, group }, k) => (
            <div
              key={name}
              id={`match-${k}`}
              role="option"
              tabIndex={-1}
              aria-selected={k === active.value}
              ref={k === active.value ? scrollTo : undefined}
              onMouseDown={(event) => {
                event.preventDefault();
                pick(k);
              }}
            >
              {title} <span class="muted">{group}</span>
            </div>
          ))}
        </div>
      )}
    </span>
  );
}
