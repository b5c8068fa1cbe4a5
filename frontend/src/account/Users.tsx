import { Button, Checkbox, Group, Modal, NativeSelect, Stack, TextInput } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { ALL, api, dataOf } from "../api/client";
import type { components } from "../api/schema";
import { ErrorAlert } from "../components/ErrorAlert";
import { Form, type Fields } from "../components/Form";
import { Loaded } from "../components/Loaded";
import { Section } from "../components/Section";
import { Headings, TableFrame } from "../components/TableFrame";
import { NewPassword } from "./NewPassword";

type Role = components["schemas"]["Role"];
type Change = components["schemas"]["UserChanges"] & { name: string };

const ROLES: Role[] = ["viewer", "member", "admin"];

export function Users({ me }: { me: string }) {
  const [resetting, setResetting] = useState<string | null>(null);
  const users = useQuery({
    queryKey: ["users"],
    queryFn: async () => (await dataOf(api.GET("/api/v1/users", ALL))).items,
  });
  const add = useMutation({
    mutationFn: (field: Fields) => {
      const body = {
        name: field("name"),
        password: field("password"),
        role: field("role") as Role,
      };
      return dataOf(api.POST("/api/v1/users", { body }));
    },
    onSuccess: () => users.refetch(),
  });
  const change = useMutation({
    mutationFn: ({ name, ...body }: Change) =>
      dataOf(api.PATCH("/api/v1/users/{name}", { params: { path: { name } }, body })),
    onSuccess: () => users.refetch(),
    onSettled: () => setResetting(null),
  });

  return (
    <Section title="Accounts">
      <Form key={add.data?.name} onSubmit={add.mutate}>
        <Group align="end" gap="xs">
          <TextInput
            label="Name"
            name="name"
            autoComplete="off"
            pattern="[A-Za-z0-9][A-Za-z0-9._@\-]{0,63}"
            title="Letters, digits and . _ @ -"
            required
          />
          <NewPassword label="First password" />
          <NativeSelect label="Role" name="role" data={ROLES} defaultValue="member" />
          <Button type="submit" variant="default" loading={add.isPending}>
            Add the account
          </Button>
        </Group>
      </Form>
      <ErrorAlert title="Nothing was changed" error={add.error ?? change.error} />
      <Loaded query={users}>
        {(all) =>
          all.length > 0 && (
            <TableFrame label="Accounts">
              <Headings names={["Name", "Role", "Disabled", "Password"]} />
              <tbody>
                {all.map(({ name, role, disabled }) => (
                  <tr key={name}>
                    <td>{name}</td>
                    <td>
                      <NativeSelect
                        aria-label={`Role of ${name}`}
                        size="xs"
                        w={100}
                        data={ROLES}
                        value={role}
                        disabled={name === me}
                        onChange={({ target }) =>
                          change.mutate({ name, role: target.value as Role })
                        }
                      />
                    </td>
                    <td>
                      <Checkbox
                        aria-label={`Disable ${name}`}
                        size="xs"
                        checked={disabled}
                        disabled={name === me}
                        onChange={({ target }) => change.mutate({ name, disabled: target.checked })}
                      />
                    </td>
                    <td>
                      <Button
                        size="compact-xs"
                        variant="default"
                        onClick={() => setResetting(name)}
                      >
                        Set a new one
                      </Button>
                    </td>
                  </tr>
                ))}
              </tbody>
            </TableFrame>
          )
        }
      </Loaded>
      {resetting !== null && (
        <Modal opened onClose={() => setResetting(null)} title={`A password for ${resetting}`}>
          <Form
            onSubmit={(field) => change.mutate({ name: resetting, password: field("password") })}
          >
            <Stack>
              <NewPassword label="New password" />
              <Button type="submit" loading={change.isPending}>
                Set it, and end their sessions
              </Button>
            </Stack>
          </Form>
        </Modal>
      )}
    </Section>
  );
}
