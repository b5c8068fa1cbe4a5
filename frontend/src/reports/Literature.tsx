import { Alert, Anchor, Group, Input, Text, Title } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { api, dataOf } from "../api/client";
import { DeleteButton } from "../components/DeleteButton";
import { Loaded } from "../components/Loaded";
import { NameDialog } from "../components/NameDialog";
import { TableFrame } from "../components/TableFrame";
import { useLiterature } from "../explorer/useChoices";
import { formatCount } from "../format";
import { explorerHref } from "../results/view";

export function Literature() {
  const queryClient = useQueryClient();
  const [file, setFile] = useState<File>();
  const [unknown, setUnknown] = useState<string[]>([]);
  const refresh = () => queryClient.invalidateQueries({ queryKey: ["literature"] });

  async function add(title: string, replace: boolean) {
    const source = await dataOf(
      api.POST("/api/v1/literature", {
        params: { query: { title, replace } },
        // The bytes go as they are: the service knows how spreadsheets encode them.
        body: "",
        bodySerializer: () => file,
        headers: { "Content-Type": "text/csv" },
      }),
    );
    setUnknown(source.unknown_columns);
    await refresh();
  }

  async function remove(name: string) {
    await dataOf(api.DELETE("/api/v1/literature/{name}", { params: { path: { name } } }));
    await refresh();
  }

  return (
    <>
      <Group justify="space-between">
        <Title order={2}>Published rows</Title>
        <NameDialog opener="Import CSV" action="Import" onSubmit={add}>
          <Input.Wrapper label="File" id="literature-file" required>
            <br />
            <input
              id="literature-file"
              type="file"
              accept=".csv,.tsv,.txt"
              required
              onChange={(event) => setFile(event.currentTarget.files?.[0])}
            />
          </Input.Wrapper>
          <Text size="xs" c="dimmed">
            One row a design, with the headings Design, Device and any of Algorithm, LUTs, Slices,
            FFs, Fmax (MHz), Cycles and Throughput (Mbps).
          </Text>
        </NameDialog>
      </Group>
      {unknown.length > 0 && <Alert title="Kept only as notes">{unknown.join(", ")}</Alert>}
      <Loaded query={useLiterature()}>
        {(sources) => (
          <TableFrame label="Published rows">
            <thead>
              <tr>
                <th scope="col">Source</th>
                <th scope="col" data-numeric>
                  Rows
                </th>
                <th scope="col">Imported by</th>
                <td />
              </tr>
            </thead>
            <tbody>
              {sources.map(({ name, title, rows, owner }) => (
                <tr key={name}>
                  <td>
                    <Anchor component={Link} href={explorerHref({ literature: [name] })} inherit>
                      {title}
                    </Anchor>
                  </td>
                  <td data-numeric>{formatCount(rows)}</td>
                  <td>{owner ?? "Bundled"}</td>
                  <td data-numeric>
                    {owner && (
                      <DeleteButton size="compact-xs" what={title} onDelete={() => remove(name)} />
                    )}
                  </td>
                </tr>
              ))}
            </tbody>
          </TableFrame>
        )}
      </Loaded>
    </>
  );
}
