import { useQuery } from "@tanstack/react-query";
import { ALL, api, dataOf } from "../api/client";
import { useCatalog } from "../api/queries";

export function useLiterature() {
  return useQuery({
    queryKey: ["literature"],
    queryFn: async () => (await dataOf(api.GET("/api/v1/literature", ALL))).items,
  });
}

const distinct = (names: string[]) => [...new Set(names)].sort();

/** What the explorer's menus offer. With cores chosen, only their algorithms and parameters. */
export function useChoices(chosenCores: string[] = []) {
  const { cores = [], targets = [], strategies = [] } = useCatalog().data ?? {};
  const { data: fields = [] } = useQuery({
    queryKey: ["fields"],
    queryFn: async () => (await dataOf(api.GET("/api/v1/fields", ALL))).items,
    staleTime: Infinity,
  });
  const { data: sources = [] } = useLiterature();
  const shown = cores.filter(({ name }) => chosenCores.length === 0 || chosenCores.includes(name));
  const parameters = shown.flatMap((core) => core.parameters);
  const options = (some: typeof fields) => some.map((f) => ({ value: f.id, label: f.title }));
  return {
    core: cores.map(({ name }) => name),
    target: targets.map(({ name }) => name),
    strategy: strategies.map(({ name }) => name),
    algorithm: distinct(shown.flatMap((core) => core.algorithms)),
    literature: sources.map(({ name, title }) => ({ value: name, label: title })),
    fields: options(fields),
    figures: options(fields.filter((field) => field.numeric)),
    parameters: distinct(parameters.map(({ name }) => name)).map((name) => ({
      value: `param.${name}`,
      label: `Parameter ${name}`,
    })),
    conditions: distinct(
      parameters.flatMap(({ name, choices }) =>
        choices.map(({ value }) => `param.${name}=${String(value)}`),
      ),
    ),
  };
}
