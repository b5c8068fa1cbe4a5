import { Alert, Button, Code, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { ALL, api, dataOf } from "../api/client";
import { DeleteButton } from "../components/DeleteButton";
import { ErrorAlert } from "../components/ErrorAlert";
import { Form, type Fields } from "../components/Form";
import { Loaded } from "../components/Loaded";
import { Section } from "../components/Section";
import { Headings, TableFrame } from "../components/TableFrame";
import { formatTime } from "../format";

const LIVES = [
  { value: "90", label: "In 90 days" },
  { value: "365", label: "In a year" },
  { value: "", label: "Never" },
];

export function Tokens({ canMake }: { canMake: boolean }) {
  const tokens = useQuery({
    queryKey: ["tokens"],
    queryFn: async () => (await dataOf(api.GET("/api/v1/tokens", ALL))).items,
  });
  const make = useMutation({
    mutationFn: (field: Fields) => {
      const body = { label: field("label"), days: Number(field("days")) || null };
      return dataOf(api.POST("/api/v1/tokens", { body }));
    },
    onSuccess: () => tokens.refetch(),
  });

  async function revoke(token_id: number) {
    await dataOf(api.DELETE("/api/v1/tokens/{token_id}", { params: { path: { token_id } } }));
    make.reset();
    await tokens.refetch();
  }

  return (
    <Section title="API tokens">
      {canMake && (
        <Form key={make.data?.id} onSubmit={make.mutate}>
          <Group align="end" gap="xs">
            <TextInput label="What it is for" name="label" maxLength={200} required />
            <NativeSelect label="Expires" name="days" data={LIVES} />
            <Button type="submit" variant="default" loading={make.isPending}>
              Make a token
            </Button>
          </Group>
        </Form>
      )}
      <ErrorAlert title="No token was made" error={make.error} />
      {make.data && (
        <Alert title="Copy it now: it is not shown again">
          <Code block>
            {`export LUTSWEEP_URL=${location.origin}\nexport LUTSWEEP_TOKEN=${make.data.secret}`}
          </Code>
        </Alert>
      )}
      <Loaded query={tokens}>
        {(all) =>
          all.length === 0 ? (
            <Text size="sm" c="dimmed">
              None yet. A token lets the CLI or a script act as an account.
            </Text>
          ) : (
            <TableFrame label="API tokens">
              <Headings names={["For", "Account", "Made", "Expires", "Revoke"]} />
              <tbody>
                {all.map(({ id, label, user, created_at, expires_at }) => (
                  <tr key={id}>
                    <td>{label}</td>
                    <td>{user}</td>
                    <td>{formatTime(created_at)}</td>
                    <td>{expires_at ? formatTime(expires_at) : "Never"}</td>
                    <td>
                      <DeleteButton size="compact-xs" what={label} onDelete={() => revoke(id)} />
                    </td>
                  </tr>
                ))}
              </tbody>
            </TableFrame>
          )
        }
      </Loaded>
    </Section>
  );
}
