import { Box, Button, Flex, Group, Text, Tooltip } from "@mantine/core";
import type { ReactNode } from "react";

interface RowProps {
  label: string;
  description?: string;
  children: ReactNode;
}

/** A named group of buttons, with the name beside them where there is room. */
export function ToggleRow({ label, description, children }: RowProps) {
  return (
    <Flex role="group" aria-label={label} direction={{ base: "column", xs: "row" }} gap="4px 1rem">
      <Box w={{ xs: 220 }} flex="none">
        <Text size="sm" fw={500}>
          {label}
        </Text>
        <Text size="xs" c="dimmed">
          {description}
        </Text>
      </Box>
      <Group gap={6} align="flex-start" style={{ alignContent: "flex-start" }}>
        {children}
      </Group>
    </Flex>
  );
}

interface ToggleProps {
  label: string;
  help: string;
  pressed: boolean;
  onClick: () => void;
}

export function Toggle({ label, help, pressed, onClick }: ToggleProps) {
  return (
    <Tooltip label={help} disabled={!help}>
      <Button
        size="xs"
        fz={13}
        fw={500}
        variant={pressed ? "filled" : "default"}
        aria-pressed={pressed}
        onClick={onClick}
      >
        {label}
      </Button>
    </Tooltip>
  );
}
