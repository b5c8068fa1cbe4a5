import { TextInput } from "@mantine/core";

const MIN_LENGTH = 12;

export function NewPassword({ label }: { label: string }) {
  return (
    <TextInput
      label={label}
      name="password"
      type="password"
      autoComplete="new-password"
      placeholder={`At least ${MIN_LENGTH} characters`}
      minLength={MIN_LENGTH}
      required
    />
  );
}
