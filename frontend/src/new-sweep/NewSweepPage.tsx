import { Box, Button, Checkbox, Flex, NumberInput, Stack, TextInput } from "@mantine/core";
import { useState } from "react";
import { useSearchParams } from "wouter";
import { useStartSweep } from "../api/mutations";
import { useCatalog } from "../api/queries";
import type { Catalog } from "../api/types";
import { ErrorAlert } from "../components/ErrorAlert";
import { Loaded } from "../components/Loaded";
import { Section } from "../components/Section";
import { PageHeader } from "../layout/PageHeader";
import { CorePicker } from "./CorePicker";
import { nextStep, presetParams, toRequest, type Draft, type SearchDraft } from "./draft";
import { SearchPicker } from "./SearchPicker";
import { SweepSize } from "./SweepSize";
import { TargetPicker } from "./TargetPicker";

const BLANK: Draft = { name: "", cores: {}, targets: [], strategies: ["auto"], seeds: 3 };

export function NewSweepPage() {
  return (
    <>
      <PageHeader
        title="New sweep"
        description="Measure every combination, or search among them. Work that was done before is reused."
      />
      <Loaded query={useCatalog()}>{(catalog) => <SweepForm {...catalog} />}</Loaded>
    </>
  );
}

function SweepForm({ cores, targets, strategies }: Catalog) {
  const [address] = useSearchParams();
  const named = cores.filter(({ name }) => address.getAll("core").includes(name));
  const [draft, setDraft] = useState<Draft>({
    ...BLANK,
    cores: Object.fromEntries(named.map((core) => [core.name, presetParams(core)])),
  });
  const start = useStartSweep();
  const missing = nextStep(draft);

  function edit(change: Partial<Draft>) {
    setDraft({ ...draft, ...change });
    if (start.isError) start.reset();
  }

  function setSearch(search?: SearchDraft) {
    const entrants = search?.kind === "optimise" ? strategies.map(({ name }) => name) : ["auto"];
    edit(search?.kind === draft.search?.kind ? { search } : { search, strategies: entrants });
  }

  return (
    <Flex
      component="form"
      direction={{ base: "column", md: "row" }}
      align={{ md: "flex-start" }}
      gap="md"
      onSubmit={(event) => {
        event.preventDefault();
        start.mutate(toRequest(draft));
      }}
    >
      <Stack flex={1}>
        <Section title="Cores">
          <CorePicker
            cores={cores}
            chosen={draft.cores}
            onChange={(cores) => edit({ cores })}
            exclude={draft.exclude}
            onExclude={(exclude) => edit({ exclude })}
          />
        </Section>
        <Section title="Targets">
          <TargetPicker
            targets={targets}
            chosen={draft.targets}
            onChange={(targets) => edit({ targets })}
          />
        </Section>
      </Stack>

      <Box w={{ md: 340 }} pos="sticky" top={16}>
        <Section title="Run">
          <SearchPicker search={draft.search} onChange={setSearch} />
          <Checkbox.Group
            label="Strategies"
            value={draft.strategies}
            onChange={(strategies) => edit({ strategies })}
          >
            {strategies.map(({ name, description }) => (
              <Checkbox key={name} value={name} label={name} description={description} mt={6} />
            ))}
          </Checkbox.Group>
          <NumberInput
            display={draft.search?.kind === "optimise" ? "none" : undefined}
            label="Seeds"
            description="Each is one place and route. Fmax is their median."
            min={1}
            allowDecimal={false}
            allowNegative={false}
            value={draft.seeds}
            onChange={(seeds) => edit({ seeds })}
          />
          <TextInput
            label="Name"
            placeholder="Optional"
            value={draft.name}
            onChange={(event) => edit({ name: event.currentTarget.value })}
          />
          <SweepSize draft={draft} missing={missing} />
          <ErrorAlert title="The sweep was not started" error={start.error} />
          <Button type="submit" disabled={missing !== null} loading={start.isPending}>
            {draft.search ? "Start search" : "Start sweep"}
          </Button>
        </Section>
      </Box>
    </Flex>
  );
}
