import { Button, Group, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { api, dataOf } from "../api/client";
import { useMe } from "../auth/useMe";
import { ErrorAlert } from "../components/ErrorAlert";
import { Form, type Fields } from "../components/Form";
import { Loaded } from "../components/Loaded";
import { Section } from "../components/Section";
import { PageHeader } from "../layout/PageHeader";
import { NewPassword } from "./NewPassword";
import { Tokens } from "./Tokens";
import { Users } from "./Users";

export default function AccountPage() {
  return (
    <Loaded query={useMe()}>
      {({ name, role, has_account }) => (
        <>
          <PageHeader
            title="Account"
            description={
              has_account
                ? `Signed in as ${name}, with the role ${role}.`
                : "Signed in with the service's own token, which needs no account."
            }
          />
          {has_account && <PasswordChange />}
          <Tokens canMake={has_account} />
          {role === "admin" && <Users me={name} />}
        </>
      )}
    </Loaded>
  );
}

function PasswordChange() {
  const change = useMutation({
    mutationFn: (field: Fields) =>
      dataOf(
        api.PUT("/api/v1/me/password", {
          body: { current: field("current"), new: field("password") },
        }),
      ),
  });
  return (
    <Section title="Your password">
      <Form key={String(change.isSuccess)} onSubmit={change.mutate}>
        <Group align="end" gap="xs">
          <TextInput
            label="Current password"
            name="current"
            type="password"
            autoComplete="current-password"
            required
          />
          <NewPassword label="New password" />
          <Button type="submit" variant="default" loading={change.isPending}>
            Change it
          </Button>
        </Group>
      </Form>
      <ErrorAlert title="The password was not changed" error={change.error} />
      {change.isSuccess && <Text role="status">Changed. Your other sessions have ended.</Text>}
    </Section>
  );
}
